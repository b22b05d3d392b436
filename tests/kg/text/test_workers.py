import os
import subprocess
import sys
import time
from itertools import count, islice

import pandas as pd
import psutil
import pytest

from kg.errors import KgError
from kg.knowledge.lexicon import Lexicon
from kg.text.analyzer import Analyzer, analyze_batch
from kg.text.workers import batched, map_batches

BATCHES = [[(str(number), f"Kettle {number} is not blorpy on trips.")] for number in range(10)]


@pytest.fixture
def analyzer(home):
    own = pd.DataFrame({"concept": ["blorpy"], "pos": ["adj"], "polarity": [0.9]})
    return Analyzer(Lexicon.from_frame(own), home)


def test_batches_are_bounded_even_when_texts_are_empty():
    assert 1 < len(next(batched("" for _ in count()))) <= 5000


def test_a_small_input_starts_no_pool(analyzer):
    assert set(map_batches(lambda *_: os.getpid(), range(4), analyzer)) == {os.getpid()}


def test_workers_keep_order_and_draw_input_lazily(analyzer):
    endless = count()
    results = map_batches(lambda _, batch: (batch, os.getpid()), endless, analyzer, workers=2)
    numbers, processes = zip(*islice(results, 20), strict=True)
    results.close()
    assert numbers == tuple(range(20)) and next(endless) < 30
    assert not any(map(psutil.pid_exists, processes))


def test_a_killed_worker_is_reported(analyzer):
    with pytest.raises(KgError, match="fewer --workers"):
        list(map_batches(lambda *_: os._exit(9), range(4), analyzer, workers=2))


def test_workers_of_an_unguarded_script_end_when_it_is_killed(tmp_path):
    (tmp_path / "script.py").write_text(
        "import itertools, os, time\n"
        "from kg.home import Home\n"
        "from kg.text.api import map_batches, shared_analyzer\n"
        "analyzer = shared_analyzer(Home.find(), 'patterns', 'fused')\n"
        "for worker in map_batches(lambda *_: os.getpid(), itertools.count(), analyzer, workers=2):\n"
        "    print(worker, flush=True)\n"
        "    time.sleep(600)\n"
    )
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], stdout=subprocess.PIPE) as script:
        worker = psutil.Process(int(script.stdout.readline()))
        script.kill()
    deadline = time.monotonic() + 60
    with pytest.raises(psutil.NoSuchProcess):
        while time.monotonic() < deadline:
            if worker.status() == psutil.STATUS_ZOMBIE:
                raise psutil.NoSuchProcess(worker.pid)
            time.sleep(0.1)


def test_a_cluster_needs_no_shared_disk_and_outlives_a_worker(analyzer, tmp_path):
    from distributed import LocalCluster

    elsewhere = {"KG_CACHE": str(tmp_path / "no cache"), "KG_HOME": str(tmp_path / "no home")}
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": str(tmp_path / "dask")}
    quick_start = "from kg.text.startup import own_process; own_process()"
    with LocalCluster(n_workers=1, threads_per_worker=2, env=elsewhere, preload=[quick_start], **options) as cluster:
        results = map_batches(analyze_batch, BATCHES, analyzer, scheduler=cluster.scheduler_address)
        found = [next(results)]
        psutil.Process(cluster.workers[0].pid).kill()
        found += results
    assert found == [analyze_batch(analyzer, batch) for batch in BATCHES]
    assert found[0][0].evidence[0].concept == "blorpy"
    assert not (tmp_path / "no cache").exists()
