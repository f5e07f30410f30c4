import { spawnSync } from 'node:child_process'
import { describe, expect, test } from 'vitest'
import { LAYOUTS } from '../src/index.js'
import { folder, open, project, put, snapshot, textsOf, worker } from './helpers.js'

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', folder()]).status === 0
const NO_MOUNTS = 'needs mounts in a user namespace (unshare -rm)'

async function prepared(layout) {
  const root = project(layout)
  const store = open(root)
  const { id } = await store.save('kept')
  await store.close()
  const calls = [
    ['write', { topics: ['notes'], text: 'big' }],
    ['edit', { id, text: 'big' }],
    ['supersede', { id, text: 'big' }],
    ['search', { query: 'kept' }],
  ]
  return { root, before: snapshot(root), job: { root, calls, padding: 900_000 } }
}

function expectRefusals(outcomes, cause) {
  const refusal = { code: 'STORAGE', message: expect.stringContaining(cause) }
  expect(outcomes).toMatchObject([refusal, refusal, refusal, { hits: 1 }])
}

describe.each(LAYOUTS)('%s layout', (layout) => {
  test('a file size limit is named, and the log is unchanged', async () => {
    const { root, before, job } = await prepared(layout)
    const outcomes = await worker(job, ['sh', '-c', 'ulimit -f 16 && exec "$@"', 'sh']).done
    expectRefusals(outcomes, 'file size limit')
    expect(snapshot(root)).toEqual(before)
    expect(await textsOf(open(root))).toEqual(['kept'])
  })

  // At 1200 kB a Gnosis line fits and its event does not, so the line must be taken back.
  test.for(layout === 'own' ? [64] : [64, 1200])(
    'a full disk of %i kB is named, and the log is unchanged',
    async (size, { skip }) => {
      skip(!canMount, NO_MOUNTS)
      const { root, before, job } = await prepared(layout)
      const [disk, after] = [folder(), folder()]
      const script = `disk=$1 root=$2 after=$3; shift 3
        mount -t tmpfs -o size=${size}k none "$disk" && cp -a "$root" "$disk/repo" && "$@" && cp -a "$disk/repo/." "$after"`
      const wrapper = ['unshare', '-rm', 'sh', '-c', script, 'sh', disk, root, after]
      const onDisk = { ...job, root: `${disk}/repo`, cacheDir: `${disk}/cache` }
      expectRefusals(await worker(onDisk, wrapper).done, 'the disk is full')
      expect(snapshot(after)).toEqual(before)
    },
  )

  // Too small for the tables, and too small for what is then put in them.
  test.for([16, 300, 1500])(
    'a cache disk of %i kB that fills up refuses no change',
    async (size, { skip }) => {
      skip(!canMount, NO_MOUNTS)
      const { root, job } = await prepared(layout)
      const cacheDir = folder()
      const script = `mount -t tmpfs -o size=${size}k none "$0" && exec "$@"`
      const outcomes = await worker({ ...job, cacheDir }, ['unshare', '-rm', 'sh', '-c', script, cacheDir])
        .done
      expect(outcomes.map(({ method, code }) => code ?? method)).toEqual([
        'write',
        'edit',
        'supersede',
        'search',
      ])
      const store = open(root)
      expect((await textsOf(store)).map((text) => text.slice(0, 4))).toEqual(['big.', 'big.', 'big.'])
      expect(store.warnings).toEqual([])
    },
  )

  test('a purge or compaction with no room for its copy changes nothing, and works once there is room', async ({
    skip,
  }) => {
    skip(!canMount, NO_MOUNTS)
    const root = project(layout)
    // Under Jujutsu each change opens a segment.
    put(root, '.jj/keep', '')
    const store = open(root)
    for (const word of ['one', 'two', 'three', 'four', 'five']) await store.save(word)
    const { key } = await store.save('six')
    const calls = [
      ['remove', { ids: [key], purge: true }],
      ['compact', {}],
    ]
    const [disk, after] = [folder(), folder()]
    const script = `disk=$1 root=$2 after=$3; shift 3
      mount -t tmpfs -o size=64k none "$disk" && cp -a "$root" "$disk/repo" || exit
      cat /dev/zero > "$disk/filler" 2> /dev/null
      "$@" && cp -a "$disk/repo/." "$after" && rm "$disk/filler" && "$@"`
    const wrapper = ['unshare', '-rm', 'sh', '-c', script, 'sh', disk, root, after]
    const outcomes = await worker({ root: `${disk}/repo`, calls }, wrapper).done
    expect(outcomes.map(({ method, code }) => code ?? method)).toEqual([
      'STORAGE',
      'STORAGE',
      'remove',
      'compact',
    ])
    expect(snapshot(after)).toEqual(snapshot(root))
  })

  test('a read-only folder is named, and can be searched', async ({ skip }) => {
    skip(!canMount, NO_MOUNTS)
    const { root, before, job } = await prepared(layout)
    const script = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"'
    expectRefusals(await worker(job, ['unshare', '-rm', 'sh', '-c', script, root]).done, 'read-only')
    expect(snapshot(root)).toEqual(before)
  })
})

test.for(['closed', 'open'])(
  'a read-only index that is %s elsewhere is caught up in memory, and not built again',
  async (state, { skip }) => {
    skip(!canMount, NO_MOUNTS)
    const [root, cacheDir] = [project(), folder()]
    const outside = open(root, { cacheDir })
    await outside.save(`kept${'.'.repeat(100_000)}`)
    if (state === 'closed') await outside.close()
    const sandbox = ['unshare', '-rm', 'sh', '-c', 'mount --bind -r "$0" "$0" && exec "$@"', cacheDir]
    const search = ['search', { query: 'kept' }]
    for (const hits of [2, 3]) {
      const calls = [['write', { topics: ['notes'], text: `kept ${hits}` }], search]
      const [, found] = await worker({ root, cacheDir, calls }, sandbox).done
      expect(found.hits).toBe(hits)
      expect(found.indexed).toBeLessThan(10_000)
    }
    expect(await textsOf(open(root, { cacheDir }))).toHaveLength(3)
    const [fresh] = await worker({ root, cacheDir: folder(), calls: [search] }).done
    expect(fresh.indexed).toBeGreaterThan(100_000)
  },
)
