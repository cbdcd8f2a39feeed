import type { Launch } from '../engine';

/** The part of the person's config that shapes the `workspace-write` sandbox. */
export interface SandboxConfig {
  sandbox_mode?: string | null;
  sandbox_workspace_write?: {
    writable_roots?: string[];
    network_access?: boolean;
    exclude_tmpdir_env_var?: boolean;
    exclude_slash_tmp?: boolean;
  } | null;
}

/** The tools that the contract takes away, as settings. */
export function toolLimits({ forbids }: Launch): Record<string, unknown> {
  return { ...(forbids.shell && { 'features.shell_tool': false }), ...(forbids.network && { web_search: 'disabled' }) };
}

/** What the agent may do without asking, as settings. */
export function permissionLimits({ agent, forbids }: Launch): Record<string, unknown> {
  return {
    approval_policy: agent.permission_mode,
    sandbox_mode: agent.sandbox,
    ...(forbids.network && { 'sandbox_workspace_write.network_access': false }),
  };
}

/** The same, as `thread/settings/update` takes it. Gives undefined where the person's own settings stand. */
export function threadLimits({ agent, forbids }: Launch, theirs: SandboxConfig = {}): object | undefined {
  const workspace = theirs.sandbox_workspace_write ?? {};
  const losesNetwork = forbids.network && workspace.network_access;
  const mode = agent.sandbox ?? (losesNetwork ? (theirs.sandbox_mode ?? 'workspace-write') : '');
  const sandboxPolicy = {
    'read-only': { type: 'readOnly', networkAccess: false },
    'danger-full-access': { type: 'dangerFullAccess' },
    'workspace-write': {
      type: 'workspaceWrite',
      writableRoots: workspace.writable_roots ?? [],
      networkAccess: Boolean(workspace.network_access) && !forbids.network,
      excludeTmpdirEnvVar: workspace.exclude_tmpdir_env_var ?? false,
      excludeSlashTmp: workspace.exclude_slash_tmp ?? false,
    },
  }[mode];
  return sandboxPolicy || agent.permission_mode ? { approvalPolicy: agent.permission_mode, sandboxPolicy } : undefined;
}
