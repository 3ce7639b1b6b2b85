"""Build the site into dist/. The same as `shutbox build`."""

import sys

if __name__ == "__main__":
    try:
        from shutbox.cli.main import main
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(main(["build", *sys.argv[1:]]))
