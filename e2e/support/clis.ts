import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { appRoot, type Repo } from '../../test/repo';
import { AGENT_HEADER } from './model';

const INSTALLED = join(appRoot, 'e2e', 'clis', 'node_modules', '.bin');
const KEY = 'dummy-key-for-the-scripted-model';

/** The command of an `acp` agent, once `installClis` has put it on the PATH. */
export const ACP_ADAPTER = 'claude-agent-acp';

/** What each program needs beyond the shared environment. A header tells the model which agent is asking. */
const CLAUDE_HEADER = `export ANTHROPIC_CUSTOM_HEADERS="${AGENT_HEADER}: $TEAM_AGENT_ID"`;
const PROGRAMS: Record<string, string> = {
  claude: CLAUDE_HEADER,
  codex: '',
  gemini: `export GEMINI_CLI_CUSTOM_HEADERS="${AGENT_HEADER}: $TEAM_AGENT_ID"`,
  opencode: '',
  [ACP_ADAPTER]: CLAUDE_HEADER,
};

/** The settings of a person who has used each CLI before, by path under HOME. */
function settings(url: string, trusted: string[]): Record<string, string> {
  return {
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      theme: 'dark',
      customApiKeyResponses: { approved: [KEY.slice(-20)], rejected: [] },
      projects: Object.fromEntries(trusted.map((dir) => [dir, { hasTrustDialogAccepted: true }])),
    }),
    '.codex/config.toml': `model_provider = "scripted"
check_for_update_on_startup = false
[tui]
screen_reader_detection_done = true
show_tooltips = false
[analytics]
enabled = false
[features]
daemon_updates = false
plugins = false
apps = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
env_http_headers = { "${AGENT_HEADER}" = "TEAM_AGENT_ID" }
request_max_retries = 1
stream_max_retries = 1
${trusted.map((dir) => `[projects.${JSON.stringify(dir)}]\ntrust_level = "trusted"\n`).join('')}`,
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
      privacy: { usageStatisticsEnabled: false },
    }),
    '.gemini/trustedFolders.json': JSON.stringify(Object.fromEntries(trusted.map((dir) => [dir, 'TRUST_FOLDER']))),
    // OpenCode installs its plug-in types at start, and would wait for a registry that it cannot reach.
    '.npmrc': 'offline=true\n',
    '.config/opencode/opencode.json': JSON.stringify({
      $schema: 'https://opencode.ai/config.json',
      autoupdate: false,
      model: 'anthropic/claude-sonnet-4-5',
      enabled_providers: ['anthropic'],
      provider: {
        anthropic: { options: { baseURL: `${url}/v1`, headers: { [AGENT_HEADER]: '{env:TEAM_AGENT_ID}' } } },
      },
    }),
  };
}

/**
 * Puts the pinned CLIs on a test repository's PATH, points them at the scripted model, and seeds its HOME so that no
 * first-run screen shows. It adds to `repo.env`, and returns the seeded files by their path under HOME.
 * With `trusted: []` each CLI asks whether to trust the folder.
 */
export function installClis(repo: Repo, model: { url: string }, { trusted = [repo.root] } = {}) {
  if (!existsSync(INSTALLED)) throw new Error('The agent CLIs are not installed. Run `npm ci` in e2e/clis.');
  for (const [name, prelude] of Object.entries(PROGRAMS)) {
    const script = `#!/bin/sh\n${prelude}\nexec '${join(INSTALLED, name)}' "$@"\n`;
    writeFileSync(join(repo.bin, name), script, { mode: 0o755 });
  }
  const seeded = settings(model.url, trusted);
  for (const [path, text] of Object.entries(seeded)) {
    mkdirSync(dirname(join(repo.home, path)), { recursive: true });
    writeFileSync(join(repo.home, path), text);
  }
  // Codex will not set up its helper programs when its home is under the temporary folder.
  const temporary = join(repo.scratch, 'tmp');
  mkdirSync(temporary, { recursive: true });
  Object.assign(repo.env, {
    TMPDIR: temporary,
    SHELL: '/bin/bash',
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_MAX_RETRIES: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_ERROR_REPORTING: '1',
    SCRIPTED_KEY: KEY,
    GEMINI_API_KEY: KEY,
    GOOGLE_GEMINI_BASE_URL: model.url,
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  });
  return seeded;
}
