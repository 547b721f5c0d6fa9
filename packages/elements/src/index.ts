export {};
import '@shoptwin/core';
