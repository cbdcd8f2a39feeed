import { join } from 'node:path';
import type { Billing } from '../../../../shared/api/usage';
import type { Env } from '../../../core/environment';
import { inHome, peek } from '../peek';

export async function billing(env: Env): Promise<Billing | undefined> {
  const path = join(env.GEMINI_CLI_HOME || inHome(env), '.gemini', 'settings.json');
  const chosen = (await peek<{ security: { auth?: { selectedType?: string } } }>(path)).security?.auth?.selectedType;
  if (chosen === 'oauth-personal') return 'subscription';
  return chosen || env.GEMINI_API_KEY ? 'api_key' : undefined;
}
