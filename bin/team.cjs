#!/usr/bin/env node
const { existsSync } = require('node:fs');

const thinClient = `${__dirname}/../out/cli/team.cjs`;
const args = process.argv.slice(2);
const launcher = () => require('../scripts/launcher.cjs');

if (!existsSync(thinClient)) launcher().prepare();
require(thinClient).team(args, () => launcher().run('out/main/cli.js', args));
