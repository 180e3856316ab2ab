from syntalex.cli.main import main

main()
