import type { IpcMainEvent, WebContents } from 'electron';
import { CHANNEL } from '../../shared/desktop';
import { MAX_REQUEST_BYTES } from '../../shared/limits';
import type { Log } from '../core/log';
import type { OpenView, View } from '../server/view';
import { PAGE_URL, sameSite } from './page';

/** Carries one window's frames over IPC. The view ends with its page: at a reload, a crash or a close. */
export function bridge(contents: WebContents, openView: OpenView, raise: () => void, log: Log): void {
  let view: View | undefined;
  const close = (): void => {
    view?.close();
    view = undefined;
  };
  /** Every message passes here: it must come from this window's top frame, showing the app's own page. */
  const hear = (channel: string, act: (text: unknown) => void): void => {
    contents.ipc.on(channel, ({ senderFrame }: IpcMainEvent, text: unknown) => {
      if (senderFrame === contents.mainFrame && sameSite(senderFrame.url, PAGE_URL)) act(text);
      else log.info(`ignored ${channel} from a page that is not the app's own`);
    });
  };

  hear(CHANNEL.connect, () => {
    close();
    view = openView((frame) => contents.send(CHANNEL.frame, JSON.stringify(frame)));
  });
  hear(CHANNEL.frame, (text) => {
    if (typeof text === 'string' && text.length <= MAX_REQUEST_BYTES) view?.receive(JSON.parse(text));
  });
  hear(CHANNEL.raise, raise);
  contents.on('render-process-gone', close).on('destroyed', close);
  contents.on('preload-error', (_event, _path, error) => log.error('preload', error));
}
