define config.name = "Shooting stars"
define config.screen_width = 960
define config.screen_height = 540
define config.quit_action = Quit(confirm=False)
default preferences.text_cps = 30

screen say(who, what):
    window:
        id "window"
        background "#14122ecc"
        yalign 1.0
        ysize 96
        padding (40, 12)
        vbox:
            spacing 4
            text (who or "") id "who" size 22
            text what id "what" size 22

    textbutton "Reduce motion":
        action ToggleField(persistent, "pliant_reduce_motion")
        align (0.99, 0.99)
        text_size 14
        text_selected_color "#ffcf8a"
