import { contextBridge, ipcRenderer } from 'electron';
import { CHANNEL } from '../shared/desktop';
import type { Bridge } from '../shared/frames';

// Frames travel as JSON, so that they mean here just what they mean on a WebSocket.
const bridge: Bridge = {
  send: (frame) => ipcRenderer.send(CHANNEL.frame, JSON.stringify(frame)),
  connect(onFrame) {
    ipcRenderer.on(CHANNEL.frame, (_event, text: string) => onFrame(JSON.parse(text))).send(CHANNEL.connect);
  },
  raise: () => ipcRenderer.send(CHANNEL.raise),
};

contextBridge.exposeInMainWorld('bullpen', bridge);
