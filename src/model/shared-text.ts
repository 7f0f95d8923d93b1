/** For how many characters two texts agree, from an offset in each. */
export function sharedLength(text: string, at: number, other: string, otherAt: number): number {
  const most = Math.min(text.length - at, other.length - otherAt);
  let shared = 0;
  // The step doubles while the texts agree, then halves to close in on the first difference.
  for (let step = 256, isGrowing = true; step >= 32 && shared < most; step = isGrowing ? step * 2 : step >> 1) {
    const end = Math.min(shared + step, most);
    if (text.slice(at + shared, at + end) === other.slice(otherAt + shared, otherAt + end)) shared = end;
    else isGrowing = false;
  }
  while (shared < most && text.charCodeAt(at + shared) === other.charCodeAt(otherAt + shared)) shared += 1;
  return shared;
}
