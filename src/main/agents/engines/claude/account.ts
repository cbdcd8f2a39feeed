import { join } from 'node:path';
import { Cron } from 'croner';
import type { Billing } from '../../../../shared/api/usage';
import type { Env } from '../../../core/environment';
import { inHome, peek } from '../peek';

interface State {
  oauthAccount: object;
  primaryApiKey: string;
  customApiKeyResponses: { rejected?: string[] };
}

const PAID_BY_USE = /^(ANTHROPIC_AUTH_TOKEN|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY))$/;
/** Claude Code remembers a key by this many of its last characters. */
const KEY_END = 20;
const RESETS = /resets\b.*?\b(\d{1,2})(?::(\d\d))?\s?([ap])m(?: \(([\w/+-]+)\))?/i;

export const configDir = (env: Env): string => env.CLAUDE_CONFIG_DIR || inHome(env, '.claude');

/** A key counts before a login, unless the person told Claude Code not to use it. */
export async function billing(inherited: Env): Promise<Billing | undefined> {
  const settings = await peek<{ env: Env; apiKeyHelper: string }>(join(configDir(inherited), 'settings.json'));
  const env = { ...inherited, ...settings.env };
  const state = await peek<State>(join(env.CLAUDE_CONFIG_DIR || inHome(env), '.claude.json'));
  const key = env.ANTHROPIC_API_KEY;
  if (key && !state.customApiKeyResponses?.rejected?.includes(key.slice(-KEY_END))) return 'api_key';
  if (settings.apiKeyHelper || Object.keys(env).some((name) => PAID_BY_USE.test(name) && env[name])) return 'api_key';
  if (env.CLAUDE_CODE_OAUTH_TOKEN) return 'subscription';
  return state.primaryApiKey ? 'api_key' : state.oauthAccount && 'subscription';
}

/** The next such time of day, from words like "resets 1:30am (Asia/Dhaka)". A limit that ends days later is met again then. */
export function resetIn(error: string, now = new Date()): number | undefined {
  const [, hour, minute = '0', half, timezone] = RESETS.exec(error) ?? [];
  if (!half) return undefined;
  const pattern = `${Number(minute)} ${(Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0)} * * *`;
  try {
    // A reset that has only just passed is late in taking effect, and not a day away.
    return new Cron(pattern, { timezone }).nextRun(new Date(+now - 3_600_000))?.getTime();
  } catch {
    return undefined;
  }
}
