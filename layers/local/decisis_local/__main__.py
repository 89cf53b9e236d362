from decisis_local.cli.main import main

main()
