# Starts Pliant's living characters. Each export replaces this file, so change nothing here.

init -999 python:
    import pliant.renpy._setup
    pliant.renpy._setup.install()

# Before the game's `image` statements, which may refer to characters.
init 499 python:
    pliant.renpy._setup.register_images()

# After them, so that characters can take the place of their sprites.
init 999 python:
    pliant.renpy._setup.replace_sprites()
