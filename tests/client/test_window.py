"""Full screen."""

from contextlib import closing

import pygame

from game.client.window import Window


def test_full_screen_keeps_the_desktops_size_and_gives_back_the_windows():
    with closing(Window(True, (800, 450))) as window:
        desktop = pygame.display.get_desktop_sizes()[0]
        assert window.screen.size == desktop != (800, 450)
        for full, size in (False, (800, 450)), (True, desktop):
            window.set_full_screen(full)
            pygame.event.pump()
            assert window.screen.size == size
