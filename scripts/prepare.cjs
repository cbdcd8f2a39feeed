// npm runs this before it packs the package or installs it from git, and after an install in a checkout.
require('./launcher.cjs').prepare();
