import click

from syntalex.cli.output import write_lines


@click.command()
@click.option("--clear", is_flag=True, help="Delete the cached annotations.")
def command(clear: bool) -> None:
    """Show or clear the annotation cache."""
    from syntalex.annotation.cache import cache_file, cache_limit, clear_cache
    from syntalex.resources.downloads import downloads_folder

    if clear:
        clear_cache()
    size = cache_file().stat().st_size if cache_file().exists() else 0
    used = f"{size / 2**20:,.1f} of {cache_limit() // 2**20:,} MB"
    write_lines([f"Annotations: {cache_file()} ({used})\nDownloads:   {downloads_folder()}\n"])
