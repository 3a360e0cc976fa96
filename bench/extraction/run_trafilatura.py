"""Prints, as JSON, what trafilatura extracts from each page of a folder and how long it takes."""

import gzip
import json
import sys
import time
from pathlib import Path

import trafilatura

folder = Path(sys.argv[1])
results = []
for line in (folder / "cases.jsonl").read_bytes().splitlines():
    case = json.loads(line)
    html = gzip.decompress((folder / "pages" / f"{case['page']}.gz").read_bytes()).decode(errors="replace")
    cpu, wall = time.process_time(), time.perf_counter()
    text = trafilatura.extract(html, url=case["url"]) or ""
    results.append({"text": text, "cpu": (time.process_time() - cpu) * 1000, "wall": (time.perf_counter() - wall) * 1000})
json.dump(results, sys.stdout)
