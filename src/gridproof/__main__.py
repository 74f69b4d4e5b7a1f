from gridproof.cli import main

main()
