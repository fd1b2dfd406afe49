// Which runs of a profile went on at the same time. A killed run records no end, so times cannot
// tell. Instead each run notes, as it starts, the others whose processes are alive.
import path from 'node:path';
import { codeOf } from './failure';
import { append, journalsBeside, readOutline } from './journal';

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** The run shows itself before it looks, so that of two that start together, one sees the other. */
export function noteOverlap(journal: string, reportFile: string | undefined): void {
  append(journal, { writer: { pid: process.pid, reportFile } });
  const going = journalsBeside(journal).filter((file) => {
    const { run, writer } = readOutline(file);
    return writer && run?.endedAt === undefined && isAlive(writer.pid);
  });
  if (going.length > 0) append(journal, { alongside: going.map((file) => path.basename(file)) });
}

/** The journals of the runs that overlapped this one, or one that did. */
export function overlapping(journal: string, reportFile?: string): string[] {
  const outlines = [journal, ...journalsBeside(journal)].map((file) => ({
    file,
    name: path.basename(file),
    ...readOutline(file),
  }));
  // A set is iterated to its end, so this also meets those that are added meanwhile.
  const found = new Set(outlines.slice(0, 1));
  for (const one of found) {
    for (const other of outlines) {
      if (one.alongside?.includes(other.name) || other.alongside?.includes(one.name))
        found.add(other);
    }
  }
  return [...found]
    .slice(1)
    .filter(({ writer }) => reportFile === undefined || writer?.reportFile === reportFile)
    .map(({ file }) => file);
}
