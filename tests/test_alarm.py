import threading
import time

import pytest

from lemmacheck.run.alarm import Alarm


@pytest.fixture
def rung():
    return threading.Event()


@pytest.fixture
def alarm(rung):
    yield (alarm := Alarm(rung.set))
    alarm.close()


@pytest.mark.parametrize("before", [0.05, 3600])
def test_it_rings_at_the_deadline_of_the_current_block(alarm, rung, before):
    with alarm.after(before):
        pass
    rung.clear()
    start = time.monotonic()
    with alarm.after(0.2):
        assert rung.wait(60)
    assert time.monotonic() - start >= 0.2


def test_it_is_silent_between_blocks_and_rings_again_afterwards(alarm, rung):
    with alarm.after(0.05):
        pass
    rung.clear()
    assert not rung.wait(0.2)
    with alarm.after(0.01):
        assert rung.wait(60)


def test_one_thread_serves_many_blocks(alarm):
    threads = set(threading.enumerate())
    for _ in range(100):
        with alarm.after(3600):
            pass
    (timer,) = set(threading.enumerate()) - threads
    alarm.close()
    timer.join(60)
    assert not timer.is_alive()
