export type Vector = Float32Array;

const INT8_MAX = 127;

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at]! * b[at]!;
  return sum;
}

export function weightedSum(parts: readonly (readonly [vector: Vector, weight: number])[]): Vector {
  const sum = new Float32Array(parts[0]?.[0].length ?? 0);
  for (const [vector, weight] of parts)
    for (let at = 0; at < sum.length; at++) sum[at]! += vector[at]! * weight;
  return sum;
}

export function mean(vectors: readonly Vector[]): Vector {
  return weightedSum(vectors.map((vector) => [vector, 1 / vectors.length]));
}

export function unit(vector: Vector): Vector {
  return weightedSum([[vector, 1 / (Math.sqrt(dot(vector, vector)) || 1)]]);
}

/** A vector's direction, at one byte a dimension. */
export function pack(vector: Vector): string {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Buffer.from(
    Int8Array.from(vector, (value) => Math.round((INT8_MAX * value) / largest)).buffer,
  ).toString('base64');
}

export function unpack(packed: string): Vector {
  return unit(new Float32Array(new Int8Array(Buffer.from(packed, 'base64'))));
}
