import { chromium } from 'playwright-core'
import { which } from './programs.mjs'

const LABELS = {
  'en-US': { settings: 'Settings', ledger: 'Failure ledger' },
  'zh-CN': { settings: '设置', ledger: '失败账本' },
}

export function launchBrowser() {
  return chromium.launch({ executablePath: which('chromium'), args: ['--disable-gpu', '--disable-quic'] })
}

/** Keeps DSH's welcome notice from covering the page. */
export function skipWelcome(dsh) {
  dsh.write('home/settings.yaml', 'ui-onboarding: { welcomeNoticeVersion: 2026-08-13.1 }\n')
}

/** Opens the ledger in DSH's Settings and gives its section. */
export async function openLedger(browser, url, { locale = 'en-US', ...options } = {}) {
  const { settings, ledger } = LABELS[locale]
  const page = await browser.newPage({ locale, viewport: { width: 1280, height: 900 }, ...options })
  await page.goto(url.href)
  await page.getByRole('button', { name: settings, exact: true }).click()
  await page.getByRole('dialog').getByRole('button', { name: ledger }).click()
  return page.getByRole('region', { name: ledger })
}
