# Starts Pliant's living characters. Each export replaces this file, so change nothing here.

init -999 python:
    import pliant.renpy._setup
    pliant.renpy._setup.install()

# After the game's own images, so that characters can take the place of their sprites.
init 999 python:
    pliant.renpy._setup.register_images()
