"""The rules that every mode and pack shares. They name no role, pack or skill."""
