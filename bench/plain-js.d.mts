interface Path {
  tokens: number[];
  score: number;
}

export function plainBeamSearch(data: Float32Array, vocabSize: number, beamWidth: number): Path[];
export function plainViterbi(data: Float32Array, vocabSize: number, transitions: ArrayLike<number>): Path;
