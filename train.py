"""Train one detector, or sweep several with -m. `python train.py --help` lists the options."""

from skyspeck.cli.train import main

if __name__ == "__main__":
    main()
