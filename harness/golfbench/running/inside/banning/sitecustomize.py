"""Python imports this at start-up when a venue bans modules. It also hides those that are built in."""

import os
import sys

sys.modules.update(dict.fromkeys(os.environ["GOLFBENCH_BANNED"].split()))  # type: ignore[arg-type]
