"""Code that runs beside solutions, outside the harness's process.

It imports almost nothing: whatever it loads is paid for at every start and every fork.
"""
