import type { Command } from 'commander';
import type { Context } from '../context';

export function register(program: Command, context: Context): void {
  program
    .command('restore-backup')
    .description('Set a damaged database aside, and go on from its latest backup')
    .action(async () => {
      context.requirePerson('restore a backup');
      const [{ claimProject }, { restoreBackup }] = await Promise.all([
        import('../../main/store/sole-hub'),
        import('../../main/store/damage'),
      ]);
      const project = context.project();
      const release = claimProject(project);
      try {
        const result = restoreBackup(project.dataDir);
        context.print(
          result,
          `Restored ${result.backup}.\nThe earlier database and its journal are in ${result.setAside}.`,
        );
      } finally {
        release();
      }
    });
}
