'use client';
import { useEffect, useState } from 'react';
import { run } from '../imported.mjs';

export default function Page() {
  const [results, setResults] = useState();
  useEffect(() => void run().catch(String).then(setResults), []);
  return results && <output>{results}</output>;
}
