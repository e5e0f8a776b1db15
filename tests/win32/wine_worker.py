"""`surehand` for a worker under Wine, which raises no other window while a topmost one shows.

Wine keeps windows like the panel's on top anyway.
"""

from surehand.cli import main
from surehand.desktop.panel import win32_shell

if __name__ == "__main__":
    win32_shell.WS_EX_TOPMOST = win32_shell._HWND_TOPMOST = 0
    main()
