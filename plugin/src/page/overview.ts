/** The engine's answer to `GET overview`. Every number on the page comes from it. */
export interface Overview {
  buckets: Bucket[]
  /** How many buckets match the filter, shown or not. */
  total: number
  workspaces: string[]
  tools: string[]
  trend: Trend
  storage: 'sqlite' | 'memory'
  path: string | null
  storageProblem: string | null
  policy: Policy
}

export interface Filter {
  workspace: string
  tool: string
  text: string
  limit: number
}

export interface Bucket {
  signature: string
  workspace: string
  kind: 'blocker' | 'finding'
  count: number
  recentCount: number
  remindersSent: number
  muted: boolean
  resolved: boolean
  firstSeen: string
  lastSeen: string
  args: string
  detail: string
  advice: Record<string, string>
}

export interface Trend {
  days: { day: string; total: number; byTool: Record<string, number> }[]
  tools: string[]
  max: number
  total: number
}

export interface Policy {
  digest: string
  loadedAt: string
  files: string[]
  counts: Record<'benignExits' | 'programs' | 'failures' | 'extraRules' | 'userFailures' | 'redact', number>
  recording: boolean
  /** The files on disk are not the policy in force. */
  rejected: boolean
  inForce: 'asWritten' | 'lastGoodConfig' | 'lastGood' | 'lastGoodLessDeleted' | 'lastGoodFilesAlone' | 'validLayers'
  problems: Problem[]
}

export interface Problem {
  severity: 'error' | 'warning'
  code: string
  message: string
  help: string | null
  file: string | null
  line: number | null
}
