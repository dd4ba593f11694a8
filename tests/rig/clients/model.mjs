// A model on loopback that a test drives by hand: the client's request stays open until the test makes the next call.
// It is also the client's proxy, and as such refuses everything.
import { randomUUID } from 'node:crypto'
import { EventEmitter, on, once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

export async function startModel(protocol) {
  const inbox = new EventEmitter()
  const requests = on(inbox, 'request')
  const refused = []

  const server = createServer(async (request, response) => {
    if (!protocol.route.test(request.url)) {
      // A request for another host has a whole URL in place of a path.
      if (!request.url.startsWith('/')) refused.push(request.url)
      response.writeHead(404).end()
      return
    }
    const body = await json(request)
    const answer = (calls) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end(protocol.reply(calls, randomUUID()))
    }
    if (protocol.offersTools(body)) inbox.emit('request', { entries: protocol.entries(body), answer })
    else answer([])
  })
  server.on('connect', (request, socket) => {
    refused.push(request.url)
    socket.on('error', () => socket.destroy())
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The other hosts that the client asked for. */
    refused,
    nextRequest: async () => (await requests.next()).value[0],
    close: () => server.close().closeAllConnections(),
  }
}
