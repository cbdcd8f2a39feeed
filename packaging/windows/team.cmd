@setlocal
@set ELECTRON_RUN_AS_NODE=1
@"%~dp0..\..\Bullpen.exe" "%~dp0..\app\bin\team.cjs" %*
