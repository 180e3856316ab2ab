"""Input past these sizes is refused. Each is far above real use."""

MAX_CONTEXT_CHARACTERS = 1_000_000
# One instance with its markup, one line, or one table row.
MAX_RECORD_CHARACTERS = 8_000_000
MAX_COLUMNS = 1_000
MAX_NESTING = 32
# A compressed file may always grow to the first size, and beyond it by the ratio.
FREE_DECOMPRESSED_BYTES = 64 * 2**20
MAX_COMPRESSION_RATIO = 200


# One request to the service.
MAX_REQUEST_BYTES = 4 * 2**20
MAX_REQUEST_TEXTS = 10_000
