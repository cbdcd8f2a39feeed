// Preloaded into a hub: its wall clock starts DAYS_AGO days back, and each SIGUSR2 moves it a day on.
const DAY_MS = 86_400_000;
let offset = -Number(process.env.DAYS_AGO) * DAY_MS;
const realNow = Date.now;

Date.now = () => realNow() + offset;
process.on('SIGUSR2', () => {
  offset += DAY_MS;
});
