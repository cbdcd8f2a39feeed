order: 2
title: { en: Full stack, zh: 全栈 }
summary:
  en: Frontend, backend, test and architect work from one checked status file. A contract says who may do what, and wakes each in turn.
  zh: 前端、后端、测试和架构师围绕一份受校验的状态文件协作。契约规定各自的权限，并依次唤醒他们。
