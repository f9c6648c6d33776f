# A Character with an image tag moves that image's mouth, and takes its attributes.
define m = Character("Mika", image="mika", who_color="#ffc2d4")
define p = Character("Pip", image="pip", who_color="#ffcf8a")

transform by_the_tent:
    pos (120, 100)

transform by_the_fire:
    pos (560, 0)

label start:
    scene clearing
    show mika at by_the_fire
    with dissolve
    "The fire has been burning for an hour, and Mika is still waiting."

    show pip cap at by_the_tent with dissolve
    p surprised "Oh! Is it that late already?"
    m angry "You promised me the shooting stars, Pip."
    p sleepy "I only shut my eyes for a moment..."
    m sad "And it's freezing up on the hill. You can't go like that."

    show pip happy beanie coat lantern hold_out
    show mika happy
    "Pip finds her coat, a warmer hat and the lantern."

    $ pliant.renpy.look("mika", "mouse")
    $ pliant.renpy.aim("pip", "mouse")
    p "Show me the way with your mouse, and I'll light it!"
    $ pliant.renpy.look("mika", None)
    $ pliant.renpy.aim("pip", None)

    m nod "That's better. Off we go!"
    show pip walk -hold_out:
        linear 4 xpos 960
    show mika wave
    "Her steps fade away up the hill."
    return
