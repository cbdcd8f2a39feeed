/** Runs jobs one at a time, in the order given. */
export class Serial {
  private last: Promise<unknown> | undefined;

  run<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = (this.last ?? Promise.resolve()).then(job);
    // A failure is the business of whoever gave the job.
    const over: Promise<unknown> = Promise.allSettled([result]).then(() => {
      if (this.last === over) this.last = undefined;
    });
    this.last = over;
    return result;
  }

  /** Resolves when the jobs given so far are over. Undefined where there are none. */
  get busy(): Promise<unknown> | undefined {
    return this.last;
  }
}
