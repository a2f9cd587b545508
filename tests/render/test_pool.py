from shufflepuck.render.gl.gpu import Pool


def test_targets_can_be_made_and_read_after_the_one_in_use_is_released(gpu, pool):
    passing = Pool(gpu)
    kept = pool.target((1, 1))
    passing.target((1, 1)).use()
    passing.release()

    kept.clear(1, 0, 0)
    pool.target((1, 1))
    assert kept.read() == b"\xff\x00\x00"
    assert gpu.context.error == "GL_NO_ERROR"
