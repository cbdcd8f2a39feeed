import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeRepo } from '../../../test/repo';
import { launchable } from './launchable';

test('a .cmd shim from npm is passed over for its target, and any other program is left alone', () => {
  const { root, remove } = makeRepo({
    'codex.CMD': 'IF EXIST "%dp0%\\node.exe" (\r\n)\r\ntitle %COMSPEC% & "%_prog%"  "%dp0%\\lib\\codex.js" %*\r\n',
    'claude.cmd': 'CALL :find_dp0\r\n"%dp0%\\lib\\claude.exe"   %*\r\n',
    'own.cmd': '@python tool.py %*\r\n',
  });
  onTestFinished(remove);
  const args = ['two\nlines & more'];
  const at = (path: string) => join(root, path);
  expect(launchable(at('codex.CMD'), args)).toEqual(['node.exe', [at('lib/codex.js'), ...args]]);
  expect(launchable(at('claude.cmd'), args)).toEqual([at('lib/claude.exe'), args]);
  expect(launchable(at('own.cmd'), args)).toEqual([at('own.cmd'), args]);
  expect(launchable('sh', args)).toEqual(['sh', args]);
});
