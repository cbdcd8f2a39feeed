appId: dev.bullpen.app
icon: resources/icon.png
directories: { output: dist, buildResources: packaging }
files: [bin, docs/*.md, out/cli, out/main, out/preload, out/renderer, resources, scripts/launcher.cjs]
# Everything stays unpacked: the native modules and their helpers, `team` and the demo are all run or copied as files.
asar: false
# The native modules ship Node-API builds, which Electron loads as they are.
npmRebuild: false
publish: null
extraMetadata:
  # The builder makes no deb without a home page, so it is given the installed manual.
  homepage: file:///opt/Bullpen/resources/app/docs
  # A Linux dock ties the window and its badge to the launcher of this name.
  desktopName: bullpen-desktop.desktop

mac:
  target: dmg
  category: public.app-category.developer-tools
  extraResources: [{ from: packaging/mac, to: bin }]
win:
  target: nsis
  extraResources: [{ from: packaging/windows, to: bin }]
linux:
  target: deb
  category: Development
  # `bullpen` is the command line.
  executableName: bullpen-desktop
  maintainer: Bullpen contributors
deb:
  recommends: [git, tmux]
  fpm: [packaging/linux/team=/usr/bin/team, packaging/linux/team=/usr/bin/bullpen]
