import './ui/tokens.css';
import { createRoot } from 'react-dom/client';
import { App } from './app/app';
import { connect } from './hub/connection';
import { startI18n } from './i18n/start';

startI18n();
connect();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
