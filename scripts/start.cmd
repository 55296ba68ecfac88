@echo off
echo On Windows, the poker room runs in WSL. Run `wsl --install` in PowerShell as an administrator, restart,
echo and then start it from the Ubuntu app. docs/first-night.md has each step.
exit /b 1
