import { join } from 'node:path';
import type { Billing } from '../../../../shared/api/usage';
import type { Env } from '../../../core/environment';
import { inHome, peek } from '../peek';

/** OpenCode keeps a sign-in for each vendor, and a model names its vendor before a slash. */
export async function billing(env: Env, model = ''): Promise<Billing | undefined> {
  const path = join(env.XDG_DATA_HOME || inHome(env, '.local', 'share'), 'opencode', 'auth.json');
  const [vendor = ''] = model.split('/');
  const type = (await peek<Record<string, { type?: string }>>(path))[vendor]?.type;
  if (type === 'oauth') return 'subscription';
  return type || env[`${vendor.toUpperCase()}_API_KEY`] ? 'api_key' : undefined;
}
