/** The answers to hooks, in the form that Claude Code defined and Codex shares. */

export function denyTool(reason: string): object {
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
}

/** With no decision the CLI's own dialog stays. */
export function decidePermission(behavior: 'allow' | 'deny' | undefined): object | undefined {
  const decision = behavior === 'deny' ? { behavior, message: 'The person denied this.' } : { behavior };
  return behavior && { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } };
}

export function addContext(hookEventName: string, additionalContext: string): object {
  return { hookSpecificOutput: { hookEventName, additionalContext } };
}
