import { contextBridge, type IpcRendererEvent, ipcRenderer } from 'electron';
import { CHANNEL } from '../shared/desktop';
import type { Bridge } from '../shared/frames';

// Frames travel as JSON, so that they mean here just what they mean on a WebSocket.
const bridge: Bridge = {
  send: (frame) => ipcRenderer.send(CHANNEL.frame, JSON.stringify(frame)),
  connect(onFrame) {
    const listener = (_event: IpcRendererEvent, text: string): void => onFrame(JSON.parse(text));
    ipcRenderer.on(CHANNEL.frame, listener).send(CHANNEL.connect);
    return () => ipcRenderer.off(CHANNEL.frame, listener).send(CHANNEL.disconnect);
  },
};

contextBridge.exposeInMainWorld('bullpen', bridge);
