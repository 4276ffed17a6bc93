// Serves one game on a free loopback port, and prints the port.
const { createServer } = require('node:http');
const { GcdGame } = require('../gcd-game/game');

let game = new GcdGame(1, 1);

const server = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const command = `${request.method} ${pathname}`;
  if (command === 'POST /start') game = new GcdGame(Number(searchParams.get('x')), Number(searchParams.get('y')));
  else if (/^POST \/(up|down|left|right)$/.test(command)) game[pathname.slice(1)]();
  else if (command !== 'GET /observe') return response.writeHead(404).end();
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(game.observe()));
});

server.listen(0, '127.0.0.1', () => console.log(server.address().port));
// Its input closes when the test's process ends, however that happens.
process.stdin.on('end', () => process.exit()).resume();
