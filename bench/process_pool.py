"""What a pool of processes would cost, in place of the threads that check uploads.

A worker is spawned, as it must be on Windows and macOS. Times are CPU.
"""

import json
import multiprocessing
import pickle
import time
from concurrent.futures import ProcessPoolExecutor

import psutil
from lesson_setup import exiles_record, gambit_record, refused_bodies

from revels.records.jsonl import read_record
from revels.records.shape import has_more_values


def first_check(record):
    read_record(record)
    return time.process_time(), psutil.Process().memory_info().rss


def cost(work):
    began = time.thread_time()
    work()
    return time.thread_time() - began


def main():
    game = gambit_record(1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        start, memory = pool.submit(first_check, game).result()
    check = min(cost(lambda: read_record(game)) for _ in range(5))
    print(f"Starting a worker: {start / check:.0f} checks of a game’s record, and {memory / 1e6:.0f} MB")
    long = exiles_record(1_000_000)
    returned = pickle.dumps(read_record(long).states())
    share = cost(lambda: pickle.loads(returned)) / cost(lambda: read_record(long).states())
    print(f"Receiving a 1 MB record’s positions, while every table waits: {share:.2f} of its check")
    flood = refused_bodies()["empty_lists_8MB"][1].decode()
    ratio = cost(lambda: json.loads(flood)) / cost(lambda: has_more_values(flood, 500))
    print(f"Parsing 8 MB of empty lists: {ratio:.0f} times the cost of measuring and refusing them")


if __name__ == "__main__":
    main()
