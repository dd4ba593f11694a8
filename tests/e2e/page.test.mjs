// A broken bundle takes down all of DSH's UI, so the page is driven in a real browser against the real `dsh web`.
import assert from 'node:assert/strict'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { launchBrowser, openLedger, skipWelcome } from '../rig/browser.mjs'
import { CHECKER_RULE, counts, eventually, freshDsh, HUNG, ledger } from './support.mjs'

const PIPX = 'bash:command-not-found:pipx'
const CARGO = 'bash:command-not-found:cargo'
const MARKUP = '<img src=x onerror="window.injected=1">'

const browser = await launchBrowser()
after(() => browser.close())

async function start(t, prepare, options) {
  const dsh = await freshDsh(t, 'web')
  await dsh.install()
  skipWelcome(dsh)
  await prepare?.(dsh)
  const web = await dsh.serve()
  const section = await openLedger(browser, web.url, options)
  t.after(() => section.page().close())
  return { dsh, web, section }
}

const button = (scope, name) => scope.getByRole('button', { name, exact: true })
const rowOf = (section, signature) => section.locator('tr.bucket', { hasText: signature })
const shows = (scope, text) => scope.getByText(text).first().waitFor()

function listsOnly(section, signatures) {
  return eventually(async () => assert.deepEqual(await section.locator('.bucket code').allTextContents(), signatures))
}

async function download(section, label) {
  const [file] = await Promise.all([section.page().waitForEvent('download'), button(section, label).click()])
  return readFileSync(await file.path(), 'utf8')
}

test('the ledger page', HUNG, async (t) => {
  let { dsh, web, section } = await start(t)
  const page = section.page()
  const crashes = []
  page.on('pageerror', (error) => crashes.push(error))
  const otherWorkspace = join(dsh.write('other/notes.txt', ''), '..')
  let missingFile

  await t.test('starts empty, on disk', async () => {
    await shows(section, 'No failures recorded yet')
    await shows(section, 'Ledger on disk')
  })

  await t.test('lists failures as they happen, the commonest first', async () => {
    await web.session(async (agent) => {
      for (const words of ['list', 'run ruff']) await agent.bash(`pipx ${words}`)
      // A call's own values are not stored, so the markup comes from a file.
      await agent.bash(`pipx install || { cat ${dsh.write('markup.txt', MARKUP)} >&2; exit 127; }`)
      await agent.call('read', { file_path: 'missing.txt' })
    })
    const inOther = async (agent) => [await agent.bash('cargo build'), await agent.bash('cargo test')]
    await web.session(inOther, { cwd: otherWorkspace })

    missingFile = (await ledger(dsh)).buckets.find(({ tool }) => tool === 'read').signature
    await listsOnly(section, [PIPX, CARGO, missingFile])
    const [, count, recent, lastSeen] = await rowOf(section, PIPX).getByRole('cell').allTextContents()
    assert.deepEqual([count, recent], ['3', '3'])
    assert.match(lastSeen, /\d\d:\d\d/)
  })

  await t.test('charts them by day and tool', async () => {
    const chart = section.getByRole('figure')
    await shows(chart, '6 in all')
    assert.deepEqual(await chart.getByRole('listitem').allTextContents(), ['bash', 'read'])
    assert.equal(await chart.getByRole('img').count(), 14)
    assert.equal(await chart.getByRole('img', { name: /read 1$/ }).count(), 1)
  })

  await t.test('filters by workspace, tool and text', async () => {
    await section.getByLabel('Workspace').selectOption(otherWorkspace)
    await listsOnly(section, [CARGO])
    await shows(section, '2 in all')
    await section.getByLabel('Workspace').selectOption('')
    await section.getByLabel('Tool').selectOption('read')
    await listsOnly(section, [missingFile])
    await section.getByRole('searchbox').fill('pipx')
    await shows(section, 'No failure matches')
    await section.getByLabel('Tool').selectOption('')
    await listsOnly(section, [PIPX])
    await section.getByRole('searchbox').clear()
    await listsOnly(section, [PIPX, CARGO, missingFile])
  })

  await t.test('opens a row from the keyboard, and shows markup as text', async () => {
    await section.getByLabel('Tool').press('Tab')
    await page.keyboard.press('Enter')
    const { advice } = (await ledger(dsh)).buckets[0]
    for (const text of [MARKUP, 'pipx: command not found', advice.en]) await shows(section.locator('.detail'), text)
    assert.equal(await section.locator('img').count(), 0)
    assert.equal(await page.evaluate(() => window.injected), undefined)
  })

  await t.test('mutes and unmutes from the keyboard', async () => {
    await page.keyboard.press('Tab')
    for (const [label, muted] of Object.entries({ Unmute: true, Mute: false })) {
      await page.keyboard.press('Space')
      await button(rowOf(section, PIPX), label).waitFor()
      assert.equal((await ledger(dsh)).buckets.find(({ signature }) => signature === PIPX).muted, muted)
    }
  })

  await t.test('exports what the command line exports', async () => {
    assert.deepEqual(JSON.parse(await download(section, 'Export JSON')), await ledger(dsh))
    assert.equal(
      await download(section, 'Export CSV'),
      (await dsh.policy('ledger', 'export', '--format', 'csv')).stdout,
    )
  })

  await t.test('shows the policy in force, then a rejected edit and a dropped rule until they are mended', async () => {
    const digest = section.locator('summary code')
    const problems = section.locator('.problem')
    const builtinDigest = await digest.textContent()
    const file = dsh.writeRules(CHECKER_RULE)
    await section.locator('summary').press('Enter')
    await shows(section, file)
    await shows(section, 'Benign exits 1 · Failure patterns 0')
    const goodDigest = await digest.textContent()
    assert.notEqual(goodDigest, builtinDigest)

    dsh.writeRules(`${CHECKER_RULE}anotate: false\n`)
    await shows(section, 'Edit rejected')
    assert.match(await problems.textContent(), /mine\.yml:3.*anotate/s)
    assert.equal(await digest.textContent(), goodDigest)

    dsh.writeRules(`${CHECKER_RULE}  - { command: grep, exitCodes: [2], reason: all is well }\n`)
    await shows(section, 'Policy in force')
    assert.match(await problems.textContent(), /mine\.yml:3.*grep/s)

    dsh.writeRules(CHECKER_RULE)
    await problems.waitFor({ state: 'detached' })
  })

  await t.test('says when requests fail, and carries on after a restart of the server', async () => {
    await web.stop()
    await shows(section.getByRole('alert'), 'Could not load the ledger')
    await button(rowOf(section, CARGO), 'Mute').click()
    await shows(section.getByRole('alert'), 'That did not work')

    web = await dsh.serve(web.url.port)
    await section.getByText('Could not load the ledger').waitFor({ state: 'detached' })
    await listsOnly(section, [PIPX, CARGO, missingFile])
  })

  await t.test('deletes one bucket', async () => {
    await button(section, 'Delete').click()
    await listsOnly(section, [CARGO, missingFile])
    assert.deepEqual(await counts(dsh), { [CARGO]: 2, [missingFile]: 1 })
    assert.equal(await section.getByRole('alert').count(), 0)
  })

  await t.test('clears all, but only after a confirmation', async () => {
    await button(section, 'Clear all').click()
    await button(section, 'Cancel').click()
    assert.deepEqual(await counts(dsh), { [CARGO]: 2, [missingFile]: 1 })

    await button(section, 'Clear all').press('Enter')
    await page.keyboard.press('Tab')
    await page.keyboard.press('Enter')
    await shows(section, 'No failures recorded yet')
    assert.deepEqual(await counts(dsh), {})
  })

  assert.deepEqual(crashes, [])
})

test('of 1,000 buckets the page shows the top, and finds the rest; in Chinese too', HUNG, async (t) => {
  const fill = (dsh) => {
    const events = Array.from({ length: 1000 }, (_, n) => {
      const stderr = `bash: line 1: tool${n}: command not found\n`
      return JSON.stringify({ tool: 'bash', command: `tool${n}`, exitCode: 127, stderr, workspace: dsh.workspace })
    })
    return dsh.policy('eval', '--ledger', join(dsh.home, 'policy/ledger.db'), dsh.write('events', events.join('\n')))
  }
  const { dsh, section } = await start(t, fill, { locale: 'zh-CN', colorScheme: 'dark' })
  await shows(section, '显示 50 条，共 1000 条')
  await button(section, '显示更多').click()
  await shows(section, '显示 100 条，共 1000 条')
  assert.equal(await section.locator('.bucket').count(), 100)

  await section.getByRole('searchbox').fill('tool500')
  await listsOnly(section, ['bash:command-not-found:tool500'])
  await section.locator('.opener').click()
  await shows(section, (await ledger(dsh)).buckets[0].advice.zh)
})

test('the page says when the ledger is in memory', HUNG, async (t) => {
  const { section } = await start(t, (dsh) => dsh.write('home/policy/ledger.db', 'not a database\n'.repeat(100)))
  await shows(section, 'Ledger in memory')
  await shows(section, 'The ledger will be lost when DSH stops')
})

test('the page says when the plugin is off', HUNG, async (t) => {
  const { section } = await start(t, (dsh) => rmSync(join(dsh.pluginDir, 'native'), { recursive: true }))
  await shows(section.getByRole('alert'), 'dsh-policy is not running')
})
