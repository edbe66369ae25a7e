"""The checks of `app_screens.py`, a module for each screen."""
