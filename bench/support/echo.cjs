// The least that a Node server can do for a request. At /api/commit it also commits the body, as durably as the hub.
const { createServer } = require('node:http');
const Database = require('better-sqlite3');

const db = new Database(process.argv[2]);
db.pragma('journal_mode = WAL');
db.pragma('synchronous = FULL');
db.exec('CREATE TABLE bodies (body TEXT)');
const insert = db.prepare('INSERT INTO bodies VALUES (?)');

const server = createServer((request, response) => {
  let body = '';
  request.on('data', (chunk) => {
    body += chunk;
  });
  request.on('end', () => {
    if (request.url === '/api/commit') insert.run(body);
    response.setHeader('content-type', 'application/json').end(JSON.stringify(JSON.parse(body)));
  });
});
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
