import launcher from '../../scripts/launcher.cjs';

/** Builds what has changed, so that no test runs against an old build or waits for a new one. */
export default function build() {
  launcher.prepare();
}
