// Runs inside OpenCode, which loads it for one launch. It only carries words between OpenCode and the hub.
const HEARD = /^(session\.(created|status|error|compacted)|message\.(updated|part\.updated)|permission\.|question\.)/;
const RETRY_MS = 1000;

/** @public OpenCode calls this. */
export const Bullpen = async ({ client, directory }, { url, live }) => {
  let context;
  let told = Promise.resolve();
  const post = async (payload) => {
    const response = await fetch(url, {
      method: 'POST',
      headers: { authorization: `Bearer ${process.env.TEAM_TOKEN}`, 'content-type': 'application/json' },
      body: JSON.stringify({ cwd: directory, ...payload }),
    });
    if (!response.ok) throw new Error(`The team's hub answered ${response.status}.`);
    const answer = await response.json();
    context = answer.context ?? context;
    return answer;
  };
  // Events keep their order, and one that is lost must not hold up the rest.
  const tell = (payload) => {
    told = told.then(() => post(payload)).catch(() => undefined);
  };
  // Waiting here for the hub's orders spares OpenCode an open port.
  const obey = async () => {
    let result;
    for (;;) {
      try {
        const { order } = await post({ type: 'ready', result });
        const answer = order && (await client._client.post(order).catch((error) => ({ error })));
        result = answer && { ok: !answer.error, id: answer.data?.id };
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  };
  if (live) void obey();

  return {
    event: async ({ event: { type, properties } }) => {
      if (live && HEARD.test(type) && (properties.part?.type ?? 'text') === 'text') tell({ type, properties });
    },
    // A throw denies the call, and so does a hub that cannot be reached.
    'tool.execute.before': async ({ tool, callID }, { args }) => {
      await told;
      const { deny } = await post({ type: 'tool.before', tool, callID, args });
      if (deny) throw new Error(deny);
    },
    'tool.execute.after': async ({ tool, callID, args }) => {
      tell({ type: 'tool.after', tool, callID, args });
      await told;
    },
    'experimental.chat.system.transform': async (_request, { system }) => {
      await told;
      if (context) system.push(context);
    },
  };
};
