import sys

from bayesviz.cli import main

sys.exit(main())
