"""The network for photographs: its numbers, its weights and its cache."""

import errno
import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants
from safetensors.numpy import save
from scipy.special import ndtr

from algorithms import InputError
from algorithms.progress import Cancelled, Reporter
from robustlens.photographs import cache, features, weights
from robustlens.photographs.network import normal_cdf

# From PyTorch 2.13 and transformers' Dinov2Model: every 77th value of the class token and of four patches.
TOKEN = [-1.1629, 3.8191, -0.1363, -3.1488, 0.8195]
PATCHES = {
    0: [0.4266, 1.4223, 0.0453, -1.5748, -2.0354],
    15: [0.8735, 4.2958, 0.8948, -1.8221, 0.6314],
    165: [-0.9080, 3.1169, 1.4538, -1.5051, 1.2049],
    255: [-1.0705, 3.3170, 1.4980, -2.3104, 1.3752],
}
SMALL = save({"a": np.arange(200_000, dtype=np.float32)})


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("ROBUSTLENS_CACHE", str(tmp_path / "cache"))


def cancel(_):
    raise Cancelled


def test_the_network_gives_pytorchs_numbers(network_weights):
    y, x = np.mgrid[:224, :224]
    picture = np.dstack([x, x * y // 7 % 256, 255 * ((x - 80) ** 2 + (y - 140) ** 2 < 1600)]).astype(np.uint8)
    (found,) = features.features_of([("digest", lambda: picture)], None, Reporter())
    assert found.token[::77] == pytest.approx(TOKEN, abs=5e-4)
    for patch, values in PATCHES.items():
        assert found.patches[patch, ::77] == pytest.approx(values, abs=3e-3)


def test_gelu_is_the_exact_one():
    x = np.concatenate([np.linspace(-12, 12, 9999), [-3000, -50, 50, 3000]]).astype(np.float32)
    assert np.abs(x * normal_cdf(x) - x * ndtr(x.astype(float))).max() < 4e-6


class Album:
    """Numbered images and a quick network, whose tokens are a third of the number."""

    def __init__(self, weights=None):
        self.asked = []

    def tokens(self, number):
        return np.full((257, 384), number / 3, np.float32)

    def picture(self, number):
        self.asked.append(number)
        if number < 0:
            raise InputError("Unreadable.")
        return number

    def stream(self, numbers, callback=None):
        self.asked.clear()
        photographs = [(str(each), lambda each=each: self.picture(each)) for each in numbers]
        return features.features_of(photographs, None, Reporter(callback))

    def read(self, numbers):
        found = list(self.stream(numbers))
        assert [each.token[0] * 3 for each in found] == pytest.approx(list(numbers))
        return np.array([np.vstack([each.token, each.patches]) for each in found])


@pytest.fixture
def album(monkeypatch):
    monkeypatch.setattr(weights, "load", lambda *_: {})
    monkeypatch.setattr(features, "Network", Album)
    return Album()


def test_cached_features_are_the_same_and_need_no_picture(album):
    assert np.array_equal(album.read(range(9)), album.read(range(9))) and not album.asked


def test_damaged_files_are_computed_again(album):
    first = album.read(range(5))
    a, b, c, d, whole = cache.folder().iterdir()
    a.write_bytes(b"")
    b.write_bytes(b.read_bytes()[:999])
    c.write_bytes(c.read_bytes()[:-1] + b"\xff")
    d.write_bytes(whole.read_bytes())
    assert np.array_equal(album.read(range(5)), first) and len(album.asked) == 4
    album.read(range(5))
    assert not album.asked


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_takes_nothing_only_costs_time(album, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    album.read([1])
    monkeypatch.setattr(Path, "write_bytes", refuse)
    monkeypatch.setattr(os, "utime", refuse)
    album.read([1, 2])
    assert album.asked == [2]


def test_the_cache_keeps_its_bound_and_what_was_used_last(album, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 600_000)
    for number in (1, 2, 3, 1, 4):
        album.read([number])
    album.read([1, 3, 4])
    assert not album.asked
    album.read(range(10, 20))
    assert sum(file.stat().st_size for file in cache.folder().iterdir()) <= 600_000


def test_two_users_of_the_cache_may_remove_each_others_files(monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 300)
    cache.Cache().put("old", bytes(96))
    users = [cache.Cache(), cache.Cache()]
    for number in range(6):
        users[number % 2].put(str(number), bytes([number]) * 96)
    cache.Cache().put("new", bytes(96))
    assert users[0].get("new") == bytes(96) and len(list(cache.folder().iterdir())) == 3


def test_few_images_are_read_ahead_and_an_error_comes_in_its_turn(album):
    stream = album.stream([1, -1, *range(2, 99)])
    assert next(stream).token[0] == pytest.approx(1 / 3)
    with pytest.raises(InputError, match="Unreadable"):
        next(stream)
    assert len(album.asked) < 20


def test_looking_can_be_cancelled(album):
    with pytest.raises(Cancelled):
        list(album.stream(range(99), lambda report: report.step and cancel(report)))
    assert len(album.asked) < 20


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.headers)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", weights.REVISION)
        self.send_header("ETag", weights.SHA256)
        self.send_header("Content-Length", len(SMALL))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.server.flowing.wait()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """A hub on this computer, with small weights."""
    server = HTTPServer(("127.0.0.1", 0), Hub)
    vars(server).update(requests=[], status=200, content=SMALL, flowing=threading.Event())
    server.flowing.set()
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/{revision}/{filename}"
    )
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(weights, "SHA256", hashlib.sha256(SMALL).hexdigest())
    yield server
    server.flowing.set()
    server.shutdown()
    server.server_close()


def test_the_weights_are_downloaded_once_and_anonymously(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "private")
    assert not weights.is_at_hand() and not hub.requests
    assert weights.load(None, Reporter())["a"][7] == 7
    assert hub.requests and not any("private" in str(headers) for headers in hub.requests)
    hub.requests.clear()
    assert weights.is_at_hand() and weights.load(None, Reporter()) and not hub.requests


def test_a_damaged_download_is_refused_and_can_be_repeated(hub):
    hub.content = SMALL[:-1] + b"\0"
    with pytest.raises(InputError, match="damaged"):
        weights.load(None, Reporter())
    hub.content = SMALL
    assert not weights.is_at_hand() and weights.load(None, Reporter())


def test_a_stalled_download_can_be_cancelled(hub):
    hub.flowing.clear()
    before = set(threading.enumerate())
    with pytest.raises(Cancelled):
        weights.load(None, Reporter(lambda report: report.total and cancel(report)))
    hub.flowing.set()
    for thread in set(threading.enumerate()) - before:
        thread.join()
    assert not weights.is_at_hand()


def test_without_the_hub_the_message_says_what_to_bring(hub):
    hub.status = 403
    with pytest.raises(InputError, match=r"https://huggingface.co/\S+/model.safetensors .* name that folder"):
        weights.load(None, Reporter())


def test_a_named_folder_is_checked_and_never_downloaded_to(hub, tmp_path):
    assert not weights.is_at_hand(tmp_path)
    with pytest.raises(InputError, match="Cannot read"):
        weights.load(tmp_path, Reporter())
    file = tmp_path / "model.safetensors"
    file.write_bytes(SMALL + b" ")
    with pytest.raises(InputError, match="another network"):
        weights.load(tmp_path, Reporter())
    assert file.exists()
    file.write_bytes(SMALL)
    assert weights.is_at_hand(tmp_path) and weights.load(tmp_path, Reporter()) and not hub.requests


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "safetensors", None)
    with pytest.raises(InputError, match=r"install robustlens\[photographs\]"):
        weights.load(None, Reporter())


def test_other_work_needs_neither_the_internet_nor_the_extra(assay_file, tmp_path):
    words = ["fit", str(assay_file), "--out", str(tmp_path / "out"), f"--export={tmp_path / 'report.html'}"]
    code = f"""
import sys
calls = []
online = ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto")
sys.addaudithook(lambda event, _: event in online and calls.append(event))
import robustlens.photographs.features
from robustlens import cli
assert cli.run(cli.parse({words!a})) == 0
assert not calls and not {{"huggingface_hub", "safetensors"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)
