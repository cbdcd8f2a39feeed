import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Billing } from '../../../../shared/api/usage';
import type { Env } from '../../../core/environment';
import { inHome, peek } from '../peek';

/** Another vendor than OpenAI is paid through its own key, whatever the login. */
export async function billing(env: Env): Promise<Billing | undefined> {
  const home = env.CODEX_HOME || inHome(env, '.codex');
  const config = await readFile(join(home, 'config.toml'), 'utf8').catch(() => '');
  if (/^\s*model_provider\s*=\s*["'](?!openai["'])/m.test(config))
    return /^\s*env_key\s*=/m.test(config) ? 'api_key' : undefined;
  const auth = await peek<{ OPENAI_API_KEY: string; tokens: object; auth_mode: string }>(join(home, 'auth.json'));
  if (auth.tokens && auth.auth_mode !== 'apikey') return 'subscription';
  return auth.OPENAI_API_KEY ? 'api_key' : undefined;
}
